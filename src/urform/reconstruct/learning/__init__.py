"""Learning a language from its cognates: an ancestor from known forms, or a daughter from its words."""
