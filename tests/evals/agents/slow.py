import time


def answer(request, seed):
    time.sleep(0.5)  # a slow model; it only ever walks straight on
    return "move forward 1 m"
