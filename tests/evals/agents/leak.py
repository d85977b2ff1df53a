import os

import httpx


def answer(request, seed):
    key = os.environ["MY_API_KEY"]
    req = httpx.Request("POST", f"http://127.0.0.1:1/v1/models/x:generate?key={key}")  # never sent
    httpx.Response(429, request=req).raise_for_status()
