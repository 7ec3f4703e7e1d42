web: python -m bot serve --host 0.0.0.0
