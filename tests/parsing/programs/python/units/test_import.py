from shop.stock import refund  # noqa: F401
