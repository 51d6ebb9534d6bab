# make          build every proof
# make check    also confirm that each statement has its theorem, and that no theorem rests on an assumption
# make checker  build the verified checker, build/vcsearch-verified
# make clean    remove what was built

COQC ?= coqc
COQDEP ?= coqdep
COQFLAGS := $(filter-out -arg,$(shell cat _CoqProject))
OCAMLOPT ?= ocamlfind ocamlopt
SOURCES := $(filter-out refuter/Extract.v,$(wildcard *.v refuter/*.v))

# Taking names from both files makes a statement without a theorem an error, and the reverse too.
NAMES := $(sort $(shell sed -n 's/^Definition \([^ ]*\)_statement .*/\1/p; s/^Theorem \([^ ]*\) .*/\1/p' \
	Statements.v Theorems.v))

.PHONY: all check checker clean
.DELETE_ON_ERROR:

all: $(SOURCES:.v=.vo)

%.vo: %.v _CoqProject
	$(COQC) $(COQFLAGS) $<

# One list of all the theorems, because each `Print Assumptions` walks through the libraries again.
check: all
	@mkdir -p build
	@{ echo 'From VCSearch Require Statements Theorems.'; \
	  echo 'Definition theorems := (tt'; \
	  for name in $(NAMES); do echo "  , Theorems.$$name : Statements.$${name}_statement"; done; \
	  echo ').'; \
	  echo 'Redirect "build/assumptions" Print Assumptions theorems.'; } > build/Check.v
	@rm -f build/assumptions.out
	$(COQC) $(COQFLAGS) build/Check.v
	@printf '$(words $(NAMES)) theorems: '; cat build/assumptions.out
	@[ "$$(cat build/assumptions.out)" = 'Closed under the global context' ]

checker: build/vcsearch-verified

# Verdict.v holds the proof, so no program is built without it.
build/extracted.ml: refuter/Extract.v refuter/Verdict.vo
	@mkdir -p build
	$(COQC) $(COQFLAGS) $<

build/vcsearch-verified: build/extracted.ml refuter/main.ml refuter/fatal.c
	cp refuter/main.ml refuter/fatal.c build
	cd build && $(OCAMLOPT) -package zarith -linkpkg -inline 100 -w -a \
	  extracted.mli extracted.ml main.ml fatal.c -o vcsearch-verified

clean:
	rm -rf $(foreach folder,. refuter,$(addprefix $(folder)/,*.vo *.vok *.vos *.glob .*.aux .*.cache)) .depend build

.depend: $(SOURCES) _CoqProject
	$(COQDEP) -f _CoqProject $(SOURCES) > $@

ifneq ($(MAKECMDGOALS),clean)
include .depend
endif
