"""Work outside the request: Django's tasks, kept in the site's database, and the worker that runs them."""
