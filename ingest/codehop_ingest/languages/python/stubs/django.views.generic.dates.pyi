from django.views.generic import (
    ArchiveIndexView, DateDetailView, DayArchiveView, MonthArchiveView, YearArchiveView
)
