"""The board, a test's page and an issue's page, each as HTML and as JSON."""

from bot.web.pages.routes import add_pages

__all__ = ["add_pages"]
