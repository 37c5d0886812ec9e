"""The script that Streamlit runs for each page.

It has a folder of its own, because Streamlit would take a pages/ folder beside it for its own.
"""

from analyzer.web.app import main

main()
