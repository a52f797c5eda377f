"""The road, from Chart a Course to Return Triumphant.

Chart a Course       course.py
Requisition          requisition.py
Days on the road     travel.py, with meals.py, hunting.py and weather.py
Forage               forage.py
Struggle as One      efforts.py is the rule, and struggle.py the panel
Make Camp            night.py is the rule, with comforts.py; camp.py is the panel, with camp_bill.py
Return Triumphant    homecoming.py, with arrival.py and next_steps.py
"""
