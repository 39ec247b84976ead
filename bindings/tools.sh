# Sourced by the bindings' check and benchmark.
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/tools.sh"
TARGET=$(realpath -m "${CARGO_TARGET_DIR:-target}")

need_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
  ! have dotnet || return 0
  export DOTNET_ROOT="$TOOLS/dotnet/lib/dotnet"
  PATH="$DOTNET_ROOT:$PATH"
  ! have dotnet || return 0
  have micromamba || { echo "This step needs the .NET 8 SDK, or micromamba to install it." >&2; return 1; }
  micromamba create -qy -p "$TOOLS/dotnet" -c conda-forge dotnet-sdk=8.0.408
}

# Builds a project into a folder, with the C library from another: dotnet_build PROJECT OUT NATIVE [OPTION...]
dotnet_build() {
  dotnet build "$1" --output "$2" "-p:NativeFolder=$3" --configuration Release --verbosity quiet \
    --disable-build-servers --configfile bindings/csharp/nuget.config "${@:4}"
}
