"""What people write of the story: Markdown, BBCode or both. It is stored as it was typed."""
