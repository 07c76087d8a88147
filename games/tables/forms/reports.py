from django import forms

from games.tables.models import Report
from games.tables.models.chat import MAX_NOTE_LENGTH


class ReportForm(forms.Form):
    player = forms.IntegerField(min_value=1, max_value=2**63 - 1)
    reason = forms.ChoiceField(choices=Report.Reason.choices)
    note = forms.CharField(max_length=MAX_NOTE_LENGTH, required=False)
