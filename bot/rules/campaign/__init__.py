"""What outlasts a scene: the table, its characters, its sessions, and whom it waits for."""
