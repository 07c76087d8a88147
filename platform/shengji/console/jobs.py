"""The hourly audit and the daily backup. Each leaves its outcome for the dashboard."""

import logging

import msgspec
from django.utils import timezone

from common.bilingual import in_both_languages
from shengji.console.models import Audit, BackupFailure
from shengji.operations.audit import Checkpoint, audit_since
from shengji.operations.backups import automatic

logger = logging.getLogger(__name__)


def run_audit() -> Audit:
    stored = Audit.objects.values_list("checkpoint", flat=True).first() or {}
    findings, checkpoint = audit_since(msgspec.convert(stored, Checkpoint, str_keys=True))
    fields = {"findings": findings, "checkpoint": msgspec.to_builtins(checkpoint, str_keys=True)}
    return Audit.objects.update_or_create(pk=1, defaults=fields | {"at": timezone.now()})[0]


def run_daily_backup() -> None:
    try:
        automatic.back_up_daily()
    except automatic.FAILURES as error:
        chinese, english = in_both_languages(error.__str__)
        logger.error("The daily backup failed: %s", english)
        failure = {"at": timezone.now(), "cause_zh": chinese, "cause_en": english}
        BackupFailure.objects.update_or_create(pk=1, defaults=failure)
    else:
        BackupFailure.objects.all().delete()
