"""Chat, vision and embedding models behind one interface."""

from simyard.models.config import ModelConfig
from simyard.models.errors import BudgetExceeded, ModelError
from simyard.models.messages import Call, Message, Reply, Request
from simyard.models.model import Model

__all__ = ["BudgetExceeded", "Call", "Message", "Model", "ModelConfig", "ModelError", "Reply", "Request"]
