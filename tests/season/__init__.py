"""A whole season on the real server and worker, for tests/browser/test_season.py and tests/stress/season.py.

`story` is what happens, and `fight` plays a battle of it. `person` sends the pages' forms, and `site` is the
host. `purses`, `postbag` and `annalist` each keep their own account of the season, to hold the site to.
"""
