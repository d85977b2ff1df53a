import httpx
import openai


def answer(request, seed):
    raise openai.APIConnectionError(
        request=httpx.Request("POST", "http://127.0.0.1:1/v1")
    )  # what the client raises when its server is down
