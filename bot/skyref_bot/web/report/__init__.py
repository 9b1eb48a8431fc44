"""The battle report: one HTML file that needs nothing else. docs/report.md says what it shows and checks."""
