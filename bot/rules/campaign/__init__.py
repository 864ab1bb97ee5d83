"""What outlasts a scene: the table, its characters, its sessions, and whom it waits for."""

__all__ = ["characters", "editing", "erasure", "npcs", "readymade", "sessions", "tables", "waiting", "waits"]
