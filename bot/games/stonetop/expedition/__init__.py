"""The road, from Chart a Course to Return Triumphant.

Chart a Course       course.py
Requisition          requisition.py
Days on the road     travel.py, with meals.py, hunting.py and weather.py
Forage               forage.py
Struggle as One      efforts.py is the rule, and struggle.py the panel
Make Camp            night.py and resting.py are the rule, with comforts.py; camp.py is the panel
Return Triumphant    homecoming.py, with arrival.py and next_steps.py

onward.py has the controls that lead from one card to the next, and road_lines.py has words that cards share.
"""
