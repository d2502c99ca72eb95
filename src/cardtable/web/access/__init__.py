"""Who may ask what: origins, identities, devices and limits."""
