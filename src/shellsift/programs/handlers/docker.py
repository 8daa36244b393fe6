"""docker, podman and their kin: what `exec` runs, and what `inspect` prints."""

from __future__ import annotations

from shellsift import shapes
from shellsift.lazy import imported
from shellsift.programs.roles import apply_role
from shellsift.values import UNKNOWN, Stream, elsewhere

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

# The parts of a container or service that do not hold its environment.
_HARMLESS_FIELDS = """
    Id ID Name Created CreatedAt UpdatedAt Path Args State Image ImageName RestartCount Driver
    Platform LogPath HostsPath HostnamePath ResolvConfPath AppArmorProfile ExecIDs HostConfig
    GraphDriver Mounts NetworkSettings SizeRw SizeRootFs Pod RepoTags RepoDigests Size Os
    Architecture Variant RootFS Metadata Containers IPAM Labels Mountpoint Scope Endpoint
    UpdateStatus Config.Image Config.Labels Config.Cmd Config.Entrypoint Config.User
    Config.WorkingDir Config.Hostname Config.Domainname Config.ExposedPorts Config.Volumes
    Config.Healthcheck Config.StopSignal Config.StopTimeout Config.Tty Config.OpenStdin
    Spec.Name Spec.Labels Spec.Mode Spec.TaskTemplate.ContainerSpec.Image Config.MacAddress
    ProcessLabel MountLabel Spec.UpdateConfig Spec.EndpointSpec Spec.TaskTemplate.Resources
    Spec.TaskTemplate.Placement Spec.TaskTemplate.RestartPolicy
"""
_TYPES_WITHOUT_ENVIRONMENT = ("image", "network", "volume", "node")
_NAME_FORMATS = {
    "{{.ID}}": shapes.TOKEN, "{{.Names}}": shapes.TOKEN, "{{.Image}}": shapes.REF,
    "{{.Repository}}": shapes.REF, "{{.Repository}}:{{.Tag}}": f"{shapes.REF}:{shapes.TOKEN}",
}  # fmt: skip


def execute(call: Call, arguments: Arguments) -> Stream:
    """`exec CONTAINER COMMAND...`: the command is judged as one on another machine."""
    if len(arguments.operands) < 2 or arguments.operands[0].many:
        call.unknown("where the inner command starts is not known")
        return UNKNOWN
    command = arguments.operands[1:]
    if command[0].text == "--":  # podman drops it, and docker fails
        command = command[1:]
    place = elsewhere()
    if (directory := arguments.value("-w", "--workdir")) is not None:
        place = place.moved(directory.shape)
    attached = arguments.has("-i", "--interactive") or "compose" in call.part.name
    stdin = call.take_input() if attached else UNKNOWN
    call.run(command, stdin=stdin, env=_environment(call, arguments), place=place)
    return UNKNOWN


def top(call: Call, arguments: Arguments) -> None:
    """The daemon joins the words after the container, splits them again, and gives them to ps."""
    words = arguments.operands[1:]
    is_split_again = any(len((word.text or "").split()) != 1 for word in words)
    if is_split_again or any(word.many for word in arguments.operands):
        call.unknown("its arguments for ps are not known exactly")
    elif words:
        call.run([arguments.operands[0].with_shape("ps"), *words], env={}, place=elsewhere())


def _environment(call: Call, arguments: Arguments) -> dict[str, Word]:
    env = {}
    for word in arguments.values("-e", "--env"):
        name, equals, value = word.shape.partition("=")
        if not (name.isascii() and name.isidentifier()):
            call.unknown(f"the variable {word} is not understood", word)
            continue
        if not equals:  # the value comes from this machine
            call.uses_variable(name, word)
        env[name] = word.with_shape(value if equals else shapes.ANY)
    return env


def inspect(call: Call, arguments: Arguments) -> None:
    """The description of a container holds its environment, unless a format leaves that out."""
    kind = arguments.value("-t", "--type")
    if kind is not None and kind.text in _TYPES_WITHOUT_ENVIRONMENT:
        return
    # Only an image's name has a tag or a digest.
    if arguments.operands and all(":" in word.shape for word in arguments.operands):
        return
    template = arguments.value("-f", "--format")
    if template is None or template.text is None:
        call.discloses("prints the container's environment; --format can pick other fields")
        return
    fields = imported("shellsift.programs.handlers.gotemplate", "fields")(template.text)
    harmless = tuple(f".{name}." for name in _HARMLESS_FIELDS.split())
    if not fields or not all(f"{field}.".startswith(harmless) for field in fields):
        call.discloses("its format may print the container's environment", template)


def listing(call: Call, arguments: Arguments) -> Stream | None:
    """Ids and names are single plain words, so they can be passed on."""
    # A service's name may start with a dash, and another server could reply with anything.
    if arguments.has("--services", "-H", "--host", "--url"):
        return None
    template = arguments.value("--format")
    if template is None:
        line = shapes.TOKEN if arguments.has("-q", "--quiet") else None
    else:
        line = _NAME_FORMATS.get(template.text or "")
    return None if line is None else Stream(lines=(line,))


def compose_files(call: Call, arguments: Arguments) -> None:
    """Compose quotes a file that it cannot parse, and fetches one that is an address."""
    options = [given for given in arguments.options if given.spec is not arguments.spec]
    for given in options:
        for word in given.values:
            if given.name in ("-f", "--file"):
                if ":" in word.known[2:] or word.known.startswith("github.com/"):
                    call.unknown(f"may fetch the project {word}", word)
                apply_role(call, "read", word)
            elif given.name == "--env-file" and not _is_dotenv(word):
                call.reads(word)


def _is_dotenv(word: Word) -> bool:
    name = shapes.base_name(word.shape)
    return name.startswith(".env") or name.endswith(".env")
