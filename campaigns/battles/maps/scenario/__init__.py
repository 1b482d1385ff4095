"""The editor's Scenario tab: objectives, events and their actions, one line at a time."""
