"""The SDK's client, set up alike for the bot and for `doctor`."""

import ssl

import certifi
import urllib3
from linebot.v3.messaging import ApiClient, Configuration

from webhook.settings import Settings

KEPT_CONNECTIONS = 64
# LINE takes pictures at a host of their own. Any other LINE_API_URL stands in for both.
PICTURE_URLS = {"https://api.line.me": "https://api-data.line.me"}


def api_client(settings: Settings, *, for_pictures: bool = False) -> ApiClient:
    url = settings.line_api_url
    # A client that is given a host sends everything there, even the SDK's own calls for pictures.
    if for_pictures:
        url = PICTURE_URLS.get(url, url)
    client = ApiClient(Configuration(host=url, access_token=settings.line_channel_access_token))
    # The SDK has no option for a TLS context, and without one each connection parses the CA bundle.
    client.rest_client.pool_manager = urllib3.PoolManager(
        maxsize=KEPT_CONNECTIONS,
        # Otherwise a GET is tried four times, each with the whole timeout.
        retries=False,
        ssl_context=None if url.startswith("http://") else tls_context(),
    )
    return client


def tls_context() -> ssl.SSLContext:
    context = urllib3.util.create_urllib3_context()
    context.load_default_certs()
    # A Python from python.org on a Mac has no certificates.
    if not ssl.get_default_verify_paths().cafile:
        context.load_verify_locations(certifi.where())
    return context
