INSTALLED_APPS = []
SECRET_KEY = "only for recording"
