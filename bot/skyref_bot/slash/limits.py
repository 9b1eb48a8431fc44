"""The most that Discord takes. Lengths are in characters."""

CONTENT = 2000
BUTTON_LABEL = 80
BUTTONS_IN_A_ROW = 5
FORM_HEADING = 45
FORM_ANSWER = 4000
ALT_TEXT = 1024
FILE_BYTES = 10 * 1024 * 1024
