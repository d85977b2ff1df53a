"""What residents choose to do beside their routine: buying, making and a scenario's own actions."""
