"""A preset covers its verbs, but not the other programs that their words can name."""

import pytest
from rule_checks import assert_approves

PACKAGE = {"package.json": '{"scripts": {"check": "tsc"}}'}
# The keys are the presets in use.
COVERED = {
    "cargo-test": ["CI=1 cargo test -p core -- --nocapture 2>&1 | tail -5", "cargo +nightly test"],
    "cargo-build": ["cargo clippy --all-targets -- -D warnings", "cargo build --release"],
    "go-test": ["go test -race -count=1 -run 'A|B' ./...", "go test $(go list ./...) -update"],
    "go-build": ["go build -ldflags '-s -w' -o bin/x ./cmd/x", "go mod tidy", "go vet ./..."],
    "npm-test": ["npm test -- a.test.ts -t name", "npm test --coverage"],
    "npm-build": ["npm run build -- --watch", "npm ci"],
    "pnpm-test": ["pnpm test --run", "pnpm --filter web test"],
    "pytest": ["pytest -xq tests/a.py::b -p no:cacheprovider", "python -m pytest --cov=src"],
    "uv pytest": ["uv run --frozen pytest -q"],
    "ruff": ["ruff check --fix src", "ruff format"],
    "mypy": ["mypy --strict src"],
    "tsc": ["npx tsc --noEmit", "pnpm exec tsc -p tsconfig.json"],
    "eslint": ["npx eslint src --format json"],
    "jest": ["npx jest --testPathPattern=a --verbose"],
    "vitest": ["pnpm vitest run --reporter=verbose"],
    "bun": ["bun test --timeout 100", "bun run check"],
    "make": ["make test V=1", "make clean build -j 4"],
    "maven": ["mvn clean test -Dtest=ATest -DskipITs", "./mvnw test -Dtest=ATest"],
    "gradle": ["gradle test --tests a.B", "./gradlew build --info"],
    "dotnet": ["dotnet test Shop.sln --no-build --filter Name=A"],
    "git-commit": ["git add a.txt && git commit -m message"],
}
NOT_COVERED = {
    "cargo-test": ["cargo test --config target.x.runner=y", "cargo +/tmp/x test", "cargo run"],
    "cargo-build": ["cargo clippy -- -Clinker=./x", "cargo build --target-dir /etc"],
    "go-test": [
        "go test -exec ./x",
        "go vet -vettool=./x",
        "go test . --toolexec=./x",
        "go test $(cat a.txt)",
        "go test -test.coverprofile=/etc/x",
    ],
    "go-build": ["go build -ldflags=-extld=./x", "go build -o /usr/bin/ls"],
    "go-readonly": ["go vet", "go env -w A=b"],
    "npm-test": [
        "npm test --script-shell=./x",
        "npm test --script-sh=./x",
        "npm test -script-shell ./x",
        "npm test --node-options=--require=./x",
    ],
    "npm-build": ["npm run env", "npm run -- env rm a.txt", "npm run --json true env"],
    "npm-readonly": ["npm audit fix"],
    "pnpm-test": ["pnpm test --config.scriptShell=./x"],
    "yarn-build": ["yarn run node x.js", "yarn run env"],
    "pytest": ["pytest -p x", "pytest -o addopts=-px", "pytest @a.txt", "pytest --basetemp=src"],
    "uv pytest": ["uv run rm -rf src", "uv run x.py", "uv run --with x pytest", "uv run -m pytest"],
    "mypy": ["mypy --python-exec ./x src", "mypy --install-types"],
    "tsc": ["npx cowsay", "npx -p x tsc", "pnpm exec rm a.txt"],
    "eslint": ["eslint -f ./x.js", "eslint -c /tmp/x.js"],
    "jest": ["jest --global-setup ./x.js"],
    "vitest": ["vitest --reporter ./x.js"],
    "bun": ["bun run rm a.txt", "bun run x.ts", "bun test --preload ./x.ts"],
    "make": [
        "make test deploy",
        "make test SHELL=./x",
        "make test 'A=$(shell x)'",
        "make test --ev='$(shell x)'",
        "make test -f /tmp/x",
        "make test -p",
    ],
    "maven": [
        "mvn test exec:exec",
        "mvn test -DargLine=-javaagent:x",
        "mvn test -s/tmp/x.xml",
        "./mvnw test exec:exec",
    ],
    "gradle": ["gradle test publish", "gradle test -Ix.gradle", "./gradlew test -I x.gradle"],
    "dotnet": ["dotnet build -p:PreBuildEvent=x", "dotnet build /p:PreBuildEvent=x", "dotnet run"],
    "git-commit": ["git push"],
}


@pytest.mark.parametrize("presets", COVERED)
def test_preset_covers_its_verbs(project, presets):
    project.add(PACKAGE)
    assert_approves(project, f"presets = {presets.split()}", approved=COVERED[presets])


@pytest.mark.parametrize("presets", NOT_COVERED)
def test_preset_covers_no_other_program(project, presets):
    project.add(PACKAGE)
    assert_approves(project, f"presets = {presets.split()}", refused=NOT_COVERED[presets])
