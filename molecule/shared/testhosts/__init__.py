"""Test hosts without Docker: each is a folder, a set of namespaces and a real sshd."""
