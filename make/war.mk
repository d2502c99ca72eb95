.PHONY: bench-war war-table

bench: bench-war

bench-war: $(DEV)
	$(BIN)/python -m benchmarks.war

war-table: $(INSTALLED)
	$(BIN)/python -m benchmarks.war_table
