# So that make run, make grade and the rest work from this folder too.
help grade run trace check coverage spar doctor:
	@$(MAKE) --no-print-directory -C ../.. $@ ASSIGN="$${PWD##*/}"
