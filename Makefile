VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

.PHONY: build test lint dist clean

build:
	CGO_ENABLED=0 go build -trimpath -ldflags "-X main.version=$(VERSION)" -o rollbot ./cmd/rollbot

test:
	go test ./...

# Includes the format check and go vet. Needs golangci-lint v2.
lint:
	golangci-lint run ./...

dist:
	.ci/dist "$(VERSION)" $(TARGETS)

clean:
	rm -rf rollbot dist
