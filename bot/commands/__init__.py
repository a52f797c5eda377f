"""What `haversack` does at the command line: one module for each subcommand, imported only when used."""
