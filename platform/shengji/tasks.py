import logging

from celery import shared_task
from django.core.management import call_command

from accounts.services import friends, marks
from shengji import personal_data
from shengji.console.jobs import run_audit, run_daily_backup

logger = logging.getLogger(__name__)


@shared_task
def audit_books() -> None:
    for finding in run_audit().findings:
        logger.error("The audit found that %s", finding)


@shared_task
def back_up_daily() -> None:
    run_daily_backup()


@shared_task
def forget_old_marks() -> None:
    marks.forget_old_marks()


@shared_task
def forget_old_requests() -> None:
    friends.forget_old_requests()


@shared_task
def forget_idle_guests() -> None:
    personal_data.forget_idle_guests()


@shared_task
def forget_old_sessions() -> None:
    call_command("clearsessions")
