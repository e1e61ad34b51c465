"""The SDK's client, set up alike for the bot and for `doctor`."""

import os
import ssl

import certifi
from linebot.v3.messaging import ApiClient, Configuration

from webhook.settings import Settings

KEPT_CONNECTIONS = 64


def api_client(settings: Settings) -> ApiClient:
    # A Python from python.org on a Mac has no certificates. The SDK's own option would replace
    # the system's, which may hold a proxy's; OpenSSL's variable leaves its folder of them in use.
    if not ssl.get_default_verify_paths().cafile:
        os.environ["SSL_CERT_FILE"] = certifi.where()
    configuration = Configuration(host=settings.line_api_url, access_token=settings.line_channel_access_token)
    configuration.connection_pool_maxsize = KEPT_CONNECTIONS
    # Otherwise a GET is tried four times, each with the whole timeout.
    configuration.retries = False
    return ApiClient(configuration)
