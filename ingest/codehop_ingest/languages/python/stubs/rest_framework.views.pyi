from rest_framework.request import Request

class APIView:
    request: Request
