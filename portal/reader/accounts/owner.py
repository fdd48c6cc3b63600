from portal.links import absolute_url


def owner_greeting(port: int) -> str:
    return f"Nutgraf is at {absolute_url('/', port)}"
