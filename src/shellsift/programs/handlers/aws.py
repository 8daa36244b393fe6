"""The AWS CLI: parameters that are loaded from elsewhere, and replies that hold an environment."""

from __future__ import annotations

from shellsift import shapes
from shellsift.lazy import imported
from shellsift.programs.handlers.lookahead import hidden_options, last_value
from shellsift.values import Lines, Stream, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

_NEVER_LOADED = ("--endpoint-url", "--query", "--profile", "--region")
_DOCUMENTS = ("--template-body", "--policy-document")  # text, in which nothing more is loaded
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
    deploymentId DeploymentId StateReason StateReasonCode LastUpdateStatusReason EphemeralStorage
    DeadLetterConfig TracingConfig LoggingConfig SnapStart KMSKeyArn RevisionId Size Mode Arn
    ReservedConcurrentExecutions Concurrency SubnetIds SecurityGroupIds VpcId FileSystemConfigs
    healthCheck essential command entryPoint secrets valueFrom memoryReservation mountPoints ulimits
    dependsOn logDriver runtimePlatform requiresCompatibilities registeredAt containerPort
    imageDigest runtimeId networkInterfaces privateIpv4Address availabilityZone connectivity
    clusterArn containerInstanceArn enableExecuteCommand managedAgents platformVersion startedBy
    stoppingAt phases phaseType phaseStatus buildNumber projectName sourceVersion initiator
    resolvedSourceVersion logs deepLink groupName streamName computeType serviceRole DataType
    LastModifiedTime PriceClass WebACLId DefaultRootObject CustomErrorResponses DefaultCacheBehavior
    CacheBehaviors PathPattern TargetOriginId OriginPath OriginAccessControlId createdDate
    lastUpdatedDate methodSettings accessLogSettings appId defaultDomain branchName stage platform
    GlueVersion WorkerType NumberOfWorkers Severity
"""
# The user chooses the names in these.
_FREE_FORM = {
    "variables", "stagevariables", "environmentvariables", "defaultarguments",
    "nonoverridablearguments",
}  # fmt: skip
_VARIABLE_NAMES = ("keys(Environment.Variables)", "keys(Configuration.Environment.Variables)")
# By service, the fields that hold ids or names which the service keeps to plain characters. Not
# the names of functions, roles and users, which may start with a dash.
_IDENTIFIERS = {
    "sts": "Account",
    "s3api": "Buckets.Name",
    "ec2": "Reservations.Instances.InstanceId Vpcs.VpcId Subnets.SubnetId SecurityGroups.GroupId "
    "Volumes.VolumeId Images.ImageId Regions.RegionName Snapshots.SnapshotId "
    "RouteTables.RouteTableId NatGateways.NatGatewayId NetworkInterfaces.NetworkInterfaceId "
    "Reservations.Instances.VpcId Reservations.Instances.SubnetId "
    "Reservations.Instances.SecurityGroups.GroupId",
    "ecs": "clusterArns serviceArns taskArns taskDefinitionArns services.taskDefinition",
    "eks": "clusters nodegroups",
    "ecr": "repositories.repositoryName",
    "elbv2": "LoadBalancers.LoadBalancerArn TargetGroups.TargetGroupArn Listeners.ListenerArn",
    "rds": "DBInstances.DBInstanceIdentifier DBClusters.DBClusterIdentifier",
    "cloudformation": "Stacks.StackName StackSummaries.StackName",
    "iam": "Policy.DefaultVersionId Policies.Arn AttachedPolicies.PolicyArn "
    "AccessKeyMetadata.AccessKeyId",
    "kms": "Keys.KeyId Keys.KeyArn",
    "acm": "CertificateSummaryList.CertificateArn",
    "route53": "HostedZones.Id",
    "sns": "Topics.TopicArn",
    "sqs": "QueueUrl QueueUrls",
    "stepfunctions": "stateMachines.stateMachineArn executions.executionArn",
    "cloudfront": "DistributionList.Items.Id",
    "apigateway": "items.id",
    "codebuild": "ids",
    "organizations": "Accounts.Id",
}


def parameters(call: Call, arguments: Arguments) -> Stream | None:
    """A value that is `file://...`, or in version 1 a URL, is replaced by its content."""
    hidden_options(call, arguments, inert=("--output", "--query", "--profile", "--region"))
    queues, documents = arguments.values("--queue-url"), arguments.values(*_DOCUMENTS)
    given = (g for g in arguments.options if g.name not in _NEVER_LOADED)
    for word in (*(value for g in given for value in g.values), *arguments.operands):
        if word in queues and word.shape.startswith("http"):
            continue  # version 1 knows that this is no document, and version 2 loads only files
        if word in documents and _is_plain_file(word):
            call.reads(word.with_shape(word.shape.removeprefix("file://")))
        elif _may_be_loaded(word):
            call.unknown(f"may load the parameter {word} from a file or an address", word)
    return _identifiers(call, arguments)


def _identifiers(call: Call, arguments: Arguments) -> Stream | None:
    """The output, if it is only identifiers between tabs, which can then be passed on."""
    output, query = last_value(call, arguments, "--output"), last_value(call, arguments, "--query")
    if output is None or output.text != "text" or query is None or not arguments.subcommand:
        return None
    # The keys of `{KEY: path}` are printed too, and another server could reply with anything.
    if "{" in query.shape or arguments.has("--endpoint-url"):
        return None
    paths = imported("shellsift.programs.handlers.jmespath", "picked_fields")(query.text or "")
    known = _IDENTIFIERS.get(arguments.subcommand[0], "").split()
    if not paths or len(paths) > 1 or ".".join(paths[0]) not in known:
        return None
    if paths[0] == ["Account"]:
        return one_line(shapes.TOKEN)
    return Stream(lines=(shapes.REF, f"{shapes.REF}\t{shapes.REF}"))


def _is_plain_file(word: Word) -> bool:
    """Whether this is `file://PATH`, with no home or variable for the CLI to expand."""
    text = word.text or ""
    return text.startswith("file://") and not any(char in text for char in "~$%")


def _may_be_loaded(word: Word) -> bool:
    shape = word.line if isinstance(word, Lines) else word.shape
    if shape.startswith("s3://"):
        return False
    # Shorthand loads a part of a value too: `Name=x,Values@=file://y`.
    return "://" in shape or (word.text is None and shapes.may_split(shape))


def environment(call: Call, arguments: Arguments) -> None:
    """The reply holds variables, user data or keys, unless a query picks other fields."""
    picks_only = imported("shellsift.programs.handlers.jmespath", "picks_only")
    query = last_value(call, arguments, "--query")
    if query is not None and query.text in _VARIABLE_NAMES:
        return
    if not picks_only(query, _HARMLESS_FIELDS.split(), _FREE_FORM):
        call.discloses("may print variables, user data or keys; --query can pick other fields")


def copy(call: Call, arguments: Arguments) -> None:
    """`s3 cp` only reads when its destination is standard output."""
    operands = arguments.operands
    if len(operands) == 2 and operands[1].text == "-" and not operands[0].many:
        imported("shellsift.programs.handlers.objects", "read_object")(call, operands[0])
    else:
        call.changes("copies files")
