from django.http import HttpRequest

class View:
    request: HttpRequest
