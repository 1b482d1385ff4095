"""A push service (RFC 8030 and 8292) and its browsers, which decrypt (RFC 8291) with another library."""

import json
import os
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode

import http_ece
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.stand_ins.https import Reply, StandIn


def as_text(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def require(condition, status, reason):
    if not condition:
        raise Reply(status, {"reason": reason})


class Device:
    """`subscription` is what its browser gives the page, and `received` what its service worker gets."""

    def __init__(self, endpoint, site_key):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.site_key, self.received, self.has_left = site_key, [], False
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": as_text(point), "auth": as_text(self.auth)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}


class PushService(StandIn):
    def __init__(self):
        super().__init__()
        self.devices = {}

    def subscribe(self, site_key):
        path = f"/send/{as_text(os.urandom(24))}"
        self.devices[path] = Device(f"https://{self.host}{path}", site_key)
        return self.devices[path]

    def check_sender(self, call, device):
        given = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", call.headers.get("Authorization", ""))
        require(given, 401, "BadAuthorizationHeader")
        require(given[2] == device.site_key, 403, "VapidPkHashMismatch")
        key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_b64decode(given[2] + "="))
        try:
            claims = jwt.decode(
                given[1], key, ["ES256"], {"require": ["exp", "sub"]}, audience=f"https://{self.host}"
            )
        except jwt.InvalidTokenError:
            raise Reply(403, {"reason": "BadJwtToken"}) from None
        require(claims["exp"] <= time.time() + 86400, 403, "BadJwtToken")
        require(re.fullmatch(r"mailto:[^\s<>]+@[^\s<>]+|https://\S+", claims["sub"]), 403, "BadJwtToken")

    def answer(self, call):
        require(call.method == "POST", 405, "MethodNotAllowed")
        require(device := self.devices.get(call.path), 404, "BadPath")
        require(not device.has_left, 410, "Unregistered")
        self.check_sender(call, device)
        require(call.headers.get("TTL", "").isdecimal(), 400, "BadTtl")
        require(
            call.headers.get("Urgency", "low") in ("very-low", "low", "normal", "high"), 400, "BadUrgency"
        )
        require(call.headers.get("Content-Encoding") == "aes128gcm", 400, "BadWebPushRequest")
        require(len(call.body) <= 4096, 413, "PayloadTooLarge")
        plain = http_ece.decrypt(call.body, private_key=device.key, auth_secret=device.auth)
        device.received.append(json.loads(plain))
        return Reply(201, headers={"Location": f"https://{self.host}/message/{len(self.calls)}"})
