"""What is known of environment variables by their names.

In the tables, a `*` at the start or the end of a name stands for any text.
"""

from __future__ import annotations

from shellsift.shapes import NUMBER

_PRINTABLE = """
    HOME PWD OLDPWD PATH MANPATH USER LOGNAME USERNAME USERPROFILE HOSTNAME COMPUTERNAME HOST
    SHELL SHLVL EDITOR VISUAL PAGER BROWSER TERM TERM_PROGRAM TERM_PROGRAM_VERSION COLORTERM
    COLUMNS LINES DISPLAY WAYLAND_DISPLAY LANG LANGUAGE LC_* TZ TMPDIR TMP TEMP CI NO_COLOR
    OSTYPE MACHTYPE HOSTTYPE OS MSYSTEM WSL_DISTRO_NAME BASH BASH_VERSION BASH_VERSINFO
    BASH_SOURCE ZSH_VERSION ZSH_NAME IFS TMUX TMUX_PANE STY SSH_AUTH_SOCK SSH_TTY
    *_DIR *_HOME *_ROOT *_PREFIX XDG_* APPDATA LOCALAPPDATA PROGRAMFILES PROGRAMDATA SYSTEMROOT
    WINDIR COMSPEC PATHEXT PSMODULEPATH HOMEDRIVE HOMEPATH PROCESSOR_ARCHITECTURE
    NUMBER_OF_PROCESSORS GOPATH GOROOT GOBIN GOOS GOARCH GOCACHE GOMODCACHE GOTOOLCHAIN
    CGO_ENABLED PYTHONPATH NODE_PATH NODE_ENV CLASSPATH LD_LIBRARY_PATH PKG_CONFIG_PATH
    VIRTUAL_ENV CONDA_DEFAULT_ENV RUSTUP_TOOLCHAIN RUST_LOG RUST_BACKTRACE RAILS_ENV KUBECONFIG
    AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION IN_NIX_SHELL CLAUDECODE GITHUB_ACTIONS
    GITHUB_WORKSPACE GITHUB_REPOSITORY GITHUB_REF GITHUB_SHA
"""

# Whatever their value, these change only how a program formats or reports.
_ANY_VALUE = """
    CI NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE COLUMNS LINES COLORTERM GREP_COLOR
    GREP_COLORS LS_COLORS TIME_STYLE GIT_OPTIONAL_LOCKS GIT_TERMINAL_PROMPT GIT_CONFIG_NOSYSTEM
    GIT_LITERAL_PATHSPECS GH_NO_UPDATE_NOTIFIER GH_FORCE_TTY PYTHONUNBUFFERED PYTHONUTF8
    PYTHONDONTWRITEBYTECODE PYTHONHASHSEED PYTHONSAFEPATH PYTHONNOUSERSITE NODE_NO_WARNINGS
    RUST_BACKTRACE CARGO_TERM_COLOR HOMEBREW_NO_AUTO_UPDATE HOMEBREW_NO_ENV_HINTS DO_NOT_TRACK
    MSYS_NO_PATHCONV MSYS2_ARG_CONV_EXCL MANWIDTH PGPASSWORD PGUSER PGPORT PGSSLMODE
    PGCONNECT_TIMEOUT MYSQL_PWD REDISCLI_AUTH GIT_NO_REPLACE_OBJECTS GIT_LFS_SKIP_SMUDGE HGPLAIN
    GIT_AUTHOR_* GIT_COMMITTER_*
"""

# These select something by name. As a path, some would load a file.
_NAME_VALUE = """
    LANG LANGUAGE LC_* TZ TERM PYTHONIOENCODING NODE_ENV RAILS_ENV RUST_LOG GOOS GOARCH
    CGO_ENABLED AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION AWS_DEFAULT_OUTPUT
    CLOUDSDK_CORE_PROJECT CLOUDSDK_ACTIVE_CONFIG_NAME TF_WORKSPACE PGDATABASE PGAPPNAME
    MYSQL_TCP_PORT COMPOSE_PROJECT_NAME COMPOSE_PROFILES VAULT_NAMESPACE HELM_NAMESPACE
    HELM_KUBECONTEXT
"""

_HOST_VALUE = "PGHOST MYSQL_HOST VAULT_ADDR AWS_ENDPOINT_URL CONSUL_HTTP_ADDR NOMAD_ADDR"
_COMMAND_VALUE = "PAGER GIT_PAGER GH_PAGER AWS_PAGER MANPAGER SYSTEMD_PAGER BAT_PAGER PSQL_PAGER"

# Bash, zsh, the loader or libc act on these. Zsh's own are in lower case.
_ACTED_ON = """
    PATH HOME CDPATH IFS ENV SHELL SHELLOPTS PWD OLDPWD PS0 PS1 PS2 PS3 PS4 RPROMPT* PROMPT
    PROMPT2 PROMPT3 PROMPT4 PROMPT_COMMAND PROMPT_DIRTRIM PROMPT_EOL_MARK HISTCHARS HISTCMD
    HISTCONTROL HISTFILE HISTFILESIZE HISTIGNORE HISTORY_IGNORE HISTSIZE HISTTIMEFORMAT
    SPROMPT RANDOM SRANDOM SECONDS LINENO OPTIND OPTARG OPTERR SHLVL UID EUID GID EGID PPID
    USERNAME GROUPS SAVEHIST FUNCNAME FUNCNEST DIRSTACK* PIPESTATUS GLOBIGNORE GLOBSORT
    EXECIGNORE FIGNORE TMOUT TMPDIR TMPPREFIX TMPSUFFIX MAIL MAILCHECK MAILPATH EPOCH* COMP_*
    POSIXLY_CORRECT POSIX_PEDANTIC _POSIX* BASH* ZSH* ZDOTDIR NULLCMD READNULLCMD ARGV0 STTY
    FPATH MODULE_PATH KEYTIMEOUT LISTMAX TRY_BLOCK_* REPORTTIME REPORTMEMORY KEYBOARD_HACK ERRNO
    TTYIDLE TERMINFO* TERMCAP TEXTDOMAIN* LD_* DYLD_* GLIBC_* MALLOC_* Malloc* GCONV_PATH LOCPATH
    NLSPATH TZDIR HOSTALIASES LOCALDOMAIN RES_OPTIONS RESOLV_* GETCONF_DIR COMMAND_MODE PATHEXT
    ZLE_* MBEGIN MEND
    MSYS CYGWIN path cdpath fpath manpath mailpath module_path fignore psvar watch argv
    pipestatus signals histchars prompt options commands functions* aliases galiases saliases
    builtins reswords modules parameters nameddirs userdirs usergroups dirstack mapfile history*
    jobdirs jobstates jobtexts funcstack functrace keymaps widgets termcap terminfo dis_* zsh_*
    chpwd_functions precmd_functions preexec_functions periodic_functions zshexit_functions
    zshaddhistory_functions
"""

# Names that users' start-up files tend to export, and that programs then take orders from.
_OFTEN_EXPORTED = """
    *_PROXY *PAGER *EDITOR VISUAL BROWSER LESS* MORE GIT_* GH_* GITHUB_* GLAB_* JJ_* HG*
    PYTHON* PIP_* UV_* NODE_* NPM_* YARN_* PNPM_* BUN_* DENO_* PERL* RUBY* GEM_* BUNDLE_* GOFLAGS
    GOPROXY GOROOT GOENV GOTOOLCHAIN CARGO* RUST* JAVA* AWS_* AZURE_* CLOUDSDK_* KUBE* HELM_* TF_*
    DOCKER_* COMPOSE_* PG* MYSQL* SSH_* SSL* CURL_* XDG_* TAR_* GZIP BZIP* XZ_* ZIP* UNZIP* AWK*
    MANPATH MANOPT MANROFF* MANSECT MANLESS MANCOLOR MAN_* TALOSCONFIG OMNICONFIG CONFIG_SITE
    *_CONFIG* *_OPTS *_OPTIONS *TOKEN* *SECRET* *PASSWORD* *PASSWD* *_KEY *CREDENTIAL* *_URL
"""
_OFTEN_EXPORTED_IN_LOWER_CASE = (
    "*_proxy npm_* *token* *secret* *password* *passwd* *_key *credential*"
)

_patterns: dict[str, tuple[tuple[str, ...], tuple[str, ...], list[str]]] = {}
"""Of each table that has been searched: the starts, ends and middles that its `*`s leave."""


def _listed(name: str, table: str) -> bool:
    # Substring tests settle most names without splitting the table.
    if f" {name} " in table or f" {name}\n" in table:
        return " " not in name and "*" not in name
    if table not in _patterns:
        pieces = [pattern.split("*") for pattern in table.split() if "*" in pattern]
        _patterns[table] = (
            tuple(each[0] for each in pieces if each[1:] == [""]),
            tuple(each[1] for each in pieces if each[:-1] == [""]),
            [each[1] for each in pieces if each[::2] == ["", ""]],
        )
    starts, ends, middles = _patterns[table]
    return name.startswith(starts) or name.endswith(ends) or any(map(name.__contains__, middles))


def may_print(name: str) -> bool:
    """Whether the inherited variable `name` is known to hold no secret."""
    secret = any(word in name for word in ("TOKEN", "SECRET", "PASS", "KEY", "CRED"))
    return not secret and _listed(name, _PRINTABLE)


def is_acted_on(name: str) -> bool:
    """Whether setting `name` changes how the shell, or every program, behaves."""
    return _listed(name, _ACTED_ON)


def suits_the_shell(name: str, values: list[str]) -> bool:
    """Whether the shell's own reading of a variable that is otherwise harmless does no harm."""
    if name in ("COLUMNS", "LINES"):  # zsh evaluates them as arithmetic
        return all(not value.strip(f" 0123456789{NUMBER}") for value in values)
    if name == "LANG" or name.startswith("LC_"):  # some encodings swallow a quote or a backslash
        return all(
            v in ("", "C", "POSIX") or v.lower().endswith((".utf-8", ".utf8")) for v in values
        )
    return True


def is_often_exported(name: str) -> bool:
    """Whether `name` may be exported in the agent's shell although the hook does not see it."""
    if name.islower():
        return _listed(name, _OFTEN_EXPORTED_IN_LOWER_CASE)
    return _listed(name.upper(), _OFTEN_EXPORTED)


def names_a_command(name: str) -> bool:
    """Whether programs run the value of `name` with a shell, on their output."""
    return name in _COMMAND_VALUE.split()


def names_a_host(name: str) -> bool:
    """Whether `name` does only what a client's option for its server does."""
    return name in _HOST_VALUE.split()


def is_harmless(name: str, value: str | None) -> bool:
    """Whether any program may be given `name` with this value; None is an unknown value."""
    if _listed(name, _ANY_VALUE):
        return True
    if value is None:
        return False
    if name.endswith("_DISABLED"):
        return value.lower() in ("1", "true")
    if name in ("GIT_EDITOR", "GIT_SEQUENCE_EDITOR", "EDITOR", "VISUAL"):
        return value in ("true", ":")
    if name in ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM"):
        return value == "/dev/null"
    if name == "GH_REPO":  # with a third part, the first is a host
        return value.count("/") == 1 and ":" not in value
    is_name = "/" not in value or (name == "TZ" and value[0].isalpha())
    return is_name and ".." not in value and _listed(name, _NAME_VALUE)
