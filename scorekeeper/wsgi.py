import os

from django.core.wsgi import get_wsgi_application

from scorekeeper import data_folder

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorekeeper.settings")
data_folder.prepare()
application = get_wsgi_application()
