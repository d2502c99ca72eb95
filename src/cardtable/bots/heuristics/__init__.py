"""The rules of thumb by which `medium` plays."""
