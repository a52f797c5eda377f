// The layout of a printed sheet, in Typst. core/printed_sheet.py describes the data.

#let printout = json(bytes(sys.inputs.printout))
#let has-missing-characters = json(bytes(sys.inputs.has-missing-characters))
#let type-size = float(sys.inputs.type-size) * 1pt

#let accent = rgb("#7a3b1d")
#let faint = rgb("#6b6258")
#let rule = 0.6pt + rgb("#b9a88f")
#let tint = rgb("#f8f3ea")

#let column-width = 86mm // of A4, less the margins and the gutter
#let short-sheet = 220mm // the length of a sheet that would leave the right column nearly empty

// Text from the bot

#let bold-marker = "\u{fdd0}"
#let other-markers = regex("[\u{fdd1}-\u{fdd4}]")
#let right-to-left = regex("[\p{Hebrew}\p{Arabic}\p{Syriac}\p{Thaana}]")

// Keep a line that has right-to-left words from reordering the figures and punctuation around the line.
#let isolated(line) = {
  if line.contains(right-to-left) {
    return "\u{2068}" + line + "\u{2069}"
  }
  line
}

// Show text with its line breaks and its bold words, which stand between two markers.
#let shown(words) = {
  let lines = words.replace(other-markers, "").split("\n").map(line => {
    for (position, stretch) in isolated(line).split(bold-marker).enumerate() {
      if calc.odd(position) { strong(stretch) } else { stretch }
    }
  })
  lines.join(linebreak())
}

// The parts of a sheet

#let figure-box(figure, value-size) = {
  set align(center)
  set par(leading: 0.45em)
  text(size: value-size, weight: "bold", shown(figure.value))
  linebreak()
  text(size: 0.9em, fill: faint, shown(figure.label))
}

// Boxes of equal width. A long row is broken into rows that are about equally long.
#let figure-row(figures, value-size, most-across) = {
  let row-count = calc.ceil(figures.len() / most-across)
  let across = calc.ceil(figures.len() / row-count)
  block(spacing: 0.5em, grid(
    columns: (1fr,) * across,
    gutter: 0.5em,
    ..figures.map(figure => grid.cell(
      figure-box(figure, value-size),
      fill: tint,
      stroke: rule,
      inset: (x: 0.3em, y: 0.6em),
      breakable: false,
    )),
  ))
}

#let paragraph-of(paragraph) = block(spacing: 0.85em, par(hanging-indent: 1em, {
  if paragraph.name != "" {
    strong(shown(paragraph.name))
    [ ]
    h(0.3em)
  }
  shown(paragraph.text)
}))

// An array with the content of each block that has something to show.
#let blocks-of(sheet, level) = {
  let filled = sheet.blocks.filter(part => part.paragraphs.len() > 0)
  filled.map(part => {
    heading(level: level, shown(part.title))
    part.paragraphs.map(paragraph-of).join()
  })
}

#let figures-of(sheet, value-size, most-across) = {
  for figures in sheet.figure_rows.filter(figures => figures.len() > 0) {
    figure-row(figures, value-size, most-across)
  }
}

#let follower-of(sheet) = {
  block(above: 1.8em, breakable: false, sticky: true, {
    block(width: 100%, stroke: (top: 1.4pt + accent), inset: (top: 0.8em), below: 0.8em, {
      text(size: 1.6em, weight: "bold", fill: accent, shown(sheet.name))
      linebreak()
      text(fill: faint, shown(sheet.subtitle))
    })
    figures-of(sheet, 1.15em, 4)
  })
  blocks-of(sheet, 2).join()
}

// Typst fills the left column before it starts the right. On a short sheet, break between two of the parts
// so that the columns are about equally long.
#let balanced(parts) = context {
  let heights = parts.map(part => measure(part, width: column-width).height)
  let total = heights.sum(default: 0pt)
  if parts.len() < 2 or total > short-sheet {
    return parts.join()
  }
  let imbalance(left-count) = calc.abs(heights.slice(0, left-count).sum() - total / 2)
  let left-count = range(1, parts.len()).sorted(key: imbalance).first()
  parts.slice(0, left-count).join()
  colbreak()
  parts.slice(left-count).join()
}

// The document

#set document(title: printout.character.name, date: none)
#set text(
  // Typst brings the first font. For a character that none of these has, Typst tries every other font.
  font: (
    "Libertinus Serif", "Noto Serif", "Noto Naskh Arabic", "Noto Serif Devanagari", "Noto Sans Symbols2",
    "WenQuanYi Micro Hei", "Noto Color Emoji",
  ),
  size: type-size,
  fill: rgb("#221d18"),
  ligatures: false,
)
#set par(leading: 0.5em)
#set columns(gutter: 8mm)
#set page(paper: "a4", margin: (x: 15mm, top: 15mm, bottom: 20mm), columns: 2, footer: context {
  set text(size: 8pt, fill: faint)
  if has-missing-characters {
    [A code in square brackets is the Unicode number of a character that the bot has no font for.]
    linebreak()
  }
  [#shown(printout.character.name) · #shown(printout.campaign) · Made with Haversack]
  h(1fr)
  counter(page).display("1 / 1", both: true)
})

#show heading.where(level: 1): title => block(
  width: 100%,
  above: 1.3em,
  below: 0.7em,
  inset: (bottom: 0.35em),
  stroke: (bottom: rule),
  sticky: true,
  text(size: 1.25 * type-size, fill: accent, title.body),
)
#show heading.where(level: 2): set text(size: type-size, fill: accent)

#place(top, float: true, scope: "parent", clearance: 1.6em, {
  block(width: 100%, stroke: (bottom: 1.8pt + accent), inset: (bottom: 0.8em), below: 1em, {
    block(below: 1em, text(size: 28pt, weight: "bold", fill: accent, shown(printout.character.name)))
    text(size: 12pt, shown(printout.character.subtitle))
    h(1fr)
    text(size: 12pt, fill: faint, style: "italic", shown(printout.game))
  })
  figures-of(printout.character, 1.6em, 9)
})

#balanced(blocks-of(printout.character, 1) + printout.followers.map(follower-of))

#context [#metadata(counter(page).final().first()) <page-count>]
