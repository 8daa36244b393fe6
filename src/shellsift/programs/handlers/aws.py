"""The AWS CLI: parameters that are loaded from elsewhere, and replies that hold an environment."""

from __future__ import annotations

from shellsift import shapes
from shellsift.lazy import imported
from shellsift.programs.handlers.lookahead import hidden_options
from shellsift.values import Stream, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

_NEVER_LOADED = ("--endpoint-url", "--queue-url", "--query", "--profile", "--region")
# What `environment` lets a query pick: fields that hold no variable, user data or key.
_HARMLESS_FIELDS = """
    FunctionName FunctionArn Runtime Handler Role MemorySize Timeout LastModified CodeSize
    CodeSha256 Description Version State LastUpdateStatus PackageType Architectures Layers
    VpcConfig ImageUri taskDefinitionArn family revision status name image cpu memory
    networkMode taskRoleArn executionRoleArn portMappings id arn buildStatus currentPhase
    startTime endTime LaunchTemplateName LaunchConfigurationName VersionNumber ImageId
    InstanceType InstanceId VpnConnectionId Id Title Label taskArn lastStatus desiredStatus
    healthStatus stopCode stoppedReason stoppedAt startedAt createdAt exitCode reason launchType
    group containers attachments failures Name Type ARN LastModifiedDate InvalidParameters
    DomainName Status Enabled Comment ETag Aliases ViewerCertificate stageName StageName
    deploymentId DeploymentId
"""
_FREE_FORM = {"environment", "variables", "stagevariables"}  # the user chooses the names in these
# By service, the fields that hold ids or names which the service keeps to plain characters.
_IDENTIFIERS = {
    "sts": "Account",
    "s3api": "Buckets.Name",
    "ec2": "Reservations.Instances.InstanceId Vpcs.VpcId Subnets.SubnetId SecurityGroups.GroupId "
    "Volumes.VolumeId Images.ImageId Regions.RegionName",
    "ecs": "clusterArns serviceArns taskArns taskDefinitionArns services.taskDefinition",
    "eks": "clusters nodegroups",
    "ecr": "repositories.repositoryName",
    "elbv2": "LoadBalancers.LoadBalancerArn TargetGroups.TargetGroupArn Listeners.ListenerArn",
    "lambda": "Functions.FunctionName",
    "rds": "DBInstances.DBInstanceIdentifier DBClusters.DBClusterIdentifier",
    "cloudformation": "Stacks.StackName StackSummaries.StackName",
    "iam": "Roles.RoleName Users.UserName Policy.DefaultVersionId",
}


def parameters(call: Call, arguments: Arguments) -> Stream | None:
    """A value that is `file://...`, or in version 1 a URL, is replaced by its content."""
    hidden_options(call, arguments)
    given = (g for g in arguments.options if g.name not in _NEVER_LOADED)
    for word in (*(value for g in given for value in g.values), *arguments.operands):
        if _may_be_loaded(word):
            call.unknown(f"may load the parameter {word} from a file or an address", word)
    return _identifiers(arguments)


def _identifiers(arguments: Arguments) -> Stream | None:
    """The output, if it is only identifiers between tabs, which can then be passed on."""
    output, query = arguments.value("--output"), arguments.value("--query")
    if output is None or output.text != "text" or query is None or not arguments.subcommand:
        return None
    paths = imported("shellsift.programs.handlers.jmespath", "picked_fields")(query.text or "")
    known = _IDENTIFIERS.get(arguments.subcommand[0], "").split()
    if not paths or len(paths) > 1 or ".".join(paths[0]) not in known:
        return None
    if paths[0] == ["Account"]:
        return one_line(shapes.TOKEN)
    return Stream(lines=(shapes.REF, f"{shapes.REF}\t{shapes.REF}"))


def _may_be_loaded(word: Word) -> bool:
    if word.shape.startswith("s3://"):
        return False
    # Shorthand loads a part of a value too: `Name=x,Values@=file://y`.
    return "://" in word.shape or (word.text is None and shapes.may_split(word.shape))


def environment(call: Call, arguments: Arguments) -> None:
    """The reply holds variables, user data or keys, unless a query picks other fields."""
    picks_only = imported("shellsift.programs.handlers.jmespath", "picks_only")
    if not picks_only(arguments.value("--query"), _HARMLESS_FIELDS.split(), _FREE_FORM):
        call.discloses("may print variables, user data or keys; --query can pick other fields")


def copy(call: Call, arguments: Arguments) -> None:
    """`s3 cp` only reads when its destination is standard output."""
    operands = arguments.operands
    if len(operands) == 2 and operands[1].text == "-" and not operands[0].many:
        imported("shellsift.programs.handlers.objects", "read_object")(call, operands[0])
    else:
        call.changes("copies files")
