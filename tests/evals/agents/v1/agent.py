from helper import MOVE


def answer(request, seed):
    return MOVE
