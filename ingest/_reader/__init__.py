"""The one reader of language, for feeds' descriptions, pages and the watch.

text ▶ tokens ▶ terms and sentences ▶ names, scope and findings ▶ mentions

It says what a text holds and what surrounds it. Whether that supports a claim is for SQL to decide.
"""
