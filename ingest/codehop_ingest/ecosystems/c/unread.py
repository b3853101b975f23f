"""Well-known frameworks for C and C++ that are not read, by package. Answers say so."""

UNREAD_FRAMEWORKS = {
    "crow": "Crow",
    "drogon": "Drogon",
    "httplib": "cpp-httplib",
    "microhttpd": "libmicrohttpd",
    "oatpp": "Oat++",
    "pistache": "Pistache",
}
