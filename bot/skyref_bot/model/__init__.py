"""The values that pass between the front ends, the service and the store."""
