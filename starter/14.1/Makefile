include ../../scripts/handout/starter.mk
