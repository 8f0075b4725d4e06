"""The host's interfaces, by the names that componentize-py gives them.

The SDK imports these, so one copy of it serves both that tool and this runtime.
"""
