using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;

namespace Boresight.Tests
{
    internal static class FileTests
    {
        private const string Carbine =
            "{\r\n  // Größer als die Pistole.\r\n  \"name\": \"Карабин\",\r\n  \"magazine\": {\"size\": 25},\r\n}\r\n";

        private const string Misspelt = "{\n  \"magazin\": {\"size\": 5}\n}";

        public static void EveryBuiltInReadsBackFromItsText()
        {
            Assert.Sequence(Weapon.BuiltInNames, "rifle", "shotgun", "pistol", "sniper");
            foreach (Weapon weapon in Weapon.BuiltInNames.Select(Weapon.BuiltIn))
            {
                Assert.Equal(weapon.ComputeHash(), Weapon.Read(weapon.Write()).ComputeHash());
            }
            Pattern smg = Pattern.BuiltIn(Pattern.BuiltInNames.Single(name => name == "smg"));
            Assert.Equal(smg.Write(), Pattern.Read(smg.Write()).Write());
            Assert.Equal(smg.Get("points_deg"), Pattern.Read(smg.WriteCsv()).Get("points_deg"));
            Assert.Equal(
                Status.NotFound, Assert.Throws<BoresightException>("rifle", () => Weapon.BuiltIn("rifel")).Status);
        }

        public static void TextIsReadAsPeopleSaveIt()
        {
            Encoding[] encodings =
                { new UTF8Encoding(false), Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode };
            IEnumerable<FileText> files = encodings
                .Select(encoding => (FileText)Saved(Carbine, encoding))
                .Append(Carbine)
                .Append("\uFEFF" + Carbine);
            foreach (Weapon weapon in files.Select(file => Weapon.Read(file)))
            {
                Assert.Equal(("Карабин", 25), (weapon.Def.Name, weapon.Def.Magazine.Size));
            }
            byte[] cut = Saved(Carbine, Encoding.Unicode).SkipLast(1).ToArray();
            Assert.Throws<BoresightException>("a.json: its UTF-16 breaks off", () =>
                Weapon.Read(new FileText(cut, "a.json")));
            Assert.Throws<BoresightException>("", () => Weapon.Read(default));
        }

        public static void NoFileIsWrittenThatWouldNotOpen()
        {
            Weapon weapon = Weapon.Read(Carbine);
            weapon.Def.Magazine.Size = -4;
            Assert.Throws<BoresightException>("magazine.size is -4", () => weapon.Write());
            Assert.Throws<BoresightException>("magazine.size", () => weapon.Rewrite(Carbine));

            RigFile rig = Setup.Propose(Figure.Person())[0].RigFile;
            rig.Rig.Tracking.MaxYawDeg = float.NaN;
            Assert.Throws<BoresightException>("max_yaw_deg", () => rig.Write());

            var pattern = new Pattern();
            pattern.Def.PointsDeg[0].Yaw = float.NaN;
            Assert.Throws<BoresightException>("to be written", () => pattern.Write());
            Assert.Throws<BoresightException>("to be written", () => pattern.WriteCsv());

            Assert.Equal(0, RigFile.Read(new RigFile().Write()).Mounts.Count);
        }

        public static void AWeaponWhosePatternWasNotOpenedSaysHow()
        {
            Weapon weapon = Weapon.Read("{\"spray\": {\"file\": \"ak.csv\"}}");
            Assert.Contains("ak.csv", weapon.Write());
            Assert.Throws<BoresightException>("openPattern", () => weapon.ComputeHash());
            Assert.Throws<BoresightException>("openPattern", () => new Gun(weapon));
            Assert.Throws<BoresightException>("openPattern", () =>
                new Shooter(new ShooterDef(CoordinateSpace.Gltf) { Weapons = { new(weapon) } }));
            Assert.Throws<BoresightException>("openPattern", () =>
                new Outfit(new OutfitDef(Figure.Person()) { Weapons = { new(weapon) } }));
        }

        public static void AFileOnDiskIsNamedInItsErrors()
        {
            string path = Path.GetTempFileName();
            try
            {
                File.WriteAllText(path, Misspelt, Encoding.Unicode);
                BoresightException error =
                    Assert.Throws<BoresightException>(path, () => Weapon.Read(FileText.Load(path)));
                Assert.Equal((2, 3), (error.Line, error.Column));
            }
            finally
            {
                File.Delete(path);
            }
        }

        public static void AMisspeltKeyIsAWarningWhereThereIsAHandler()
        {
            var warnings = new List<string>();
            Assert.Equal(0, Weapon.Read(Misspelt, warnings.Add).Def.Magazine.Size);
            Assert.Contains("did you mean \"magazine\"", warnings.Single());
            Assert.Throws<FormatException>("magazin", () =>
                Weapon.Read(Misspelt, warning => throw new FormatException(warning)));
        }

        public static void RewritingKeepsTheMarkCommentsAndLineEnds()
        {
            byte[] saved = Saved(Carbine, Encoding.UTF8);
            Weapon weapon = Weapon.Read(saved);
            weapon.Def.Magazine.Size = 40;
            Assert.Sequence(weapon.Rewrite(saved), Saved(Carbine.Replace("25", "40"), Encoding.UTF8));
            Assert.Throws<BoresightException>("", () => weapon.Rewrite("{\"name\": "));
        }

        public static void SettingsChangeByKeyInAnyCulture()
        {
            CultureInfo before = CultureInfo.CurrentCulture;
            var withCommas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            withCommas.NumberFormat.NumberDecimalSeparator = ",";
            CultureInfo.CurrentCulture = withCommas;
            var weapon = new Weapon();
            weapon.Set("magazine.reload_s", 1.5);
            CultureInfo.CurrentCulture = before;
            weapon.Set("magazine.chamber", true);
            weapon.Set("fire_modes[0].trigger", "burst");
            Assert.Equal((1.5f, true), (weapon.Def.Magazine.ReloadS, weapon.Def.Magazine.Chamber));
            Assert.Equal(Trigger.Burst, weapon.Def.FireModes[0].Trigger);
            Assert.Equal("\"burst\"", weapon.Get("fire_modes[0].trigger"));
            Assert.Throws<BoresightException>("reload_s", () => weapon.Set("magazine.reload_s", -1));
            Assert.Throws<BoresightException>("magazine", () => weapon.Get("magazin"));
            Assert.Equal("1.5", weapon.Get("magazine.reload_s"));
        }

        public static void AWeaponOpensItsPatternOnlyWithinItsFolder()
        {
            static string Naming(string file) => $"{{\"spray\": {{\"loop\": true, \"file\": \"{file}\"}}}}";
            var opened = new List<string>();
            FileText Open(string path)
            {
                opened.Add(path);
                return Saved("yaw;pitch\r\n0;0\r\n0,5;1,25\r\n", Encoding.Unicode);
            }

            Weapon weapon = Weapon.Read(Naming(@"sprays\\climb.csv"), openPattern: Open);
            Assert.Equal(new SprayPoint(0.5f, 1.25f), weapon.Def.Spray.Pattern.PointsDeg[1]);
            Assert.Equal(("", true), (weapon.Def.Spray.File, weapon.Def.Spray.Pattern.Loop));
            foreach (string outside in new[] { "../climb.csv", "/climb.csv", "C:climb.csv", @"a\\..\\..\\climb.csv" })
            {
                Assert.Throws<BoresightException>("outside", () => Weapon.Read(Naming(outside), openPattern: Open));
            }
            Assert.Sequence(opened, "sprays/climb.csv");
            Assert.Throws<BoresightException>("spray.file", () => new Gun(Weapon.Read(Naming("climb.csv"))));
        }

        public static void APatternMayBeJsonAfterACommentOrCsvAfterABrace()
        {
            Assert.True(Pattern.Read("\uFEFF// Mine.\r\n/* {} */ { \"loop\": true }").Def.Loop, "JSON");
            Pattern steps = Pattern.Read("{draft}\nyaw,pitch\n0.5,1.5\n0.5,2.5\n", csvValues: CsvValues.Deltas);
            Assert.Equal(new SprayPoint(1, 4), steps.Def.PointsDeg[1]);
        }

        public static void ACsvWithNotesIsKeptAsItIsOrRefused()
        {
            byte[] saved = Saved("yaw,pitch,note\r\n0.5,1.5,first\r\n0.5,2.5,last\r\n", Encoding.UTF8);
            Pattern pattern = Pattern.Read(saved);
            Assert.Sequence(pattern.RewriteCsv(saved), saved);
            pattern.Def.PointsDeg[1].Yaw = 3;
            Assert.Throws<BoresightException>("", () => pattern.RewriteCsv(saved));
        }

        public static void ARigKeepsItsStancesThroughEveryChange()
        {
            RigFile made = Setup.HoldGun(Figure.Person(hasGun: false), Setup.ReadGun(Figure.Rifle())[0].Gun).RigFile;
            RigFile read = RigFile.Read(made.Write());
            Mount mount = read.Mounts[0];
            Assert.True(mount.Stance.Count > 5, "a stance");
            read.Set("mounts[0].sights.enabled", false);
            read.Set("mounts[1].name", "spare");
            Assert.Equal((false, 2), (mount.Def.Sights.Enabled, read.Mounts.Count));
            Assert.SameBits<StanceJoint>(made.Mounts[0].Stance.ToArray(), mount.Stance.ToArray());

            read.Set("mounts[0].stance.joints[0].joint", "neck");
            Assert.Equal("neck", mount.Stance[0].Joint.Name);
            Assert.Equal(read.Write(), RigFile.Read(read.Rewrite(made.Write())).Write());
            read.Set("mounts", "[]");
            Assert.Equal(0, read.Mounts.Count);
        }

        public static void EachKindHasItsSchema()
        {
            Assert.Contains("\"rounds_per_minute\"", Weapon.Schema);
            Assert.Contains("\"mounts\"", RigFile.Schema);
            Assert.Contains("\"points_deg\"", Pattern.Schema);
        }

        private static byte[] Saved(string text, Encoding encoding) =>
            encoding.GetPreamble().Concat(encoding.GetBytes(text)).ToArray();
    }
}
