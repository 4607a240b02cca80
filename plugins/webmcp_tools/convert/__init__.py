"""From the HTML that Pelican rendered to plain text and Markdown."""
