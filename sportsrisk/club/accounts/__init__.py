"""Accounts, sign-ins and the audit log."""
