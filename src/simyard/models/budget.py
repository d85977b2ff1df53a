"""A cap on requests and tokens that holds across threads."""

import threading

from simyard.models.errors import BudgetExceeded


class Budget:
    def __init__(self, max_requests: int | None, max_tokens: int | None) -> None:
        self._max_requests = max_requests
        self._max_tokens = max_tokens
        self._lock = threading.Lock()
        self.requests = 0
        self.input_tokens = 0
        self.output_tokens = 0

    def take_request(self) -> None:
        with self._lock:
            if self._max_requests is not None and self.requests >= self._max_requests:
                raise BudgetExceeded(f"the budget of {self._max_requests} requests is used up (max_requests)")
            if self._max_tokens is not None and self.input_tokens + self.output_tokens >= self._max_tokens:
                raise BudgetExceeded(f"the budget of {self._max_tokens} tokens is used up (max_total_tokens)")
            self.requests += 1

    def spend(self, input_tokens: int, output_tokens: int = 0) -> None:
        with self._lock:
            self.input_tokens += input_tokens
            self.output_tokens += output_tokens
