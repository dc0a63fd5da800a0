"""The tools under the tabs, a package for each tab."""
