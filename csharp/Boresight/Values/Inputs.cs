namespace Boresight
{
    // How to tell an input that didn't start from its Default. A game may fade any weight to 0, so each also looks at
    // fields that a fade leaves alone.
    public partial struct AimInput
    {
        internal readonly bool IsZeroed => PoseOverride == 0 && Clearance == 0 && Muzzle == default;
    }

    /// <summary>Look, movement and buttons. Start from <see cref="Default"/>.</summary>
    public partial struct ShooterInput
    {
        internal readonly bool IsZeroed => PoseOverride == 0 && Clearance == 0 && Muzzle == default;
    }

    public partial struct CameraInput
    {
        internal readonly bool IsZeroed => ZoomSensitivity == 0 && KickWeight == 0 && BoomScale == 0;
    }

    public partial struct ZoomInput
    {
        internal readonly bool IsZeroed => AdsSensitivity == 0 && ObstructionRatio == 0;
    }

    /// <summary>Where the hand goes. Start from <see cref="Default"/>.</summary>
    public partial struct LimbInput
    {
        internal readonly bool IsZeroed => HandTurn == default;
    }

    /// <summary>What a snapshot does not carry. Start from <see cref="Default"/>.</summary>
    public partial struct ProxyInput
    {
        internal readonly bool IsZeroed => LayerWeight == 0 && BlendInS == 0 && AnimationSpeed == 0 && !PlantFeet;
    }
}
