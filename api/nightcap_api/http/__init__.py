"""What all routes share: who is calling, strict bodies, errors, and the OpenAPI document."""
